spied = [
  'g_object_new',
  'g_subprocess_launcher_spawn',
  'gtk_source_view_get_completion',
  'kr_dialogs_choose_file',
  'kr_dialogs_choose_save_file',
  'kr_worker_start',
  'kr_workspace_new',
]

stress = executable(
  'stress',
  'check-document.c',
  'check-pixels.c',
  'check-views.c',
  'dice.c',
  'errands.c',
  'gestures.c',
  'journal.c',
  'main.c',
  'moves.c',
  'spies.c',
  'waiting.c',
  'widgets.c',
  leak_check_sources,
  ui_resources,
  objects: kripke_explorer.extract_objects(app_sources),
  c_args: [
    '-DLAYOUT_HELPER="@0@"'.format(kripke_layout.full_path()),
    '-DMODELS="@0@"'.format(meson.current_source_dir() / 'models'),
  ],
  link_args: '-Wl,--wrap=' + ',--wrap='.join(spied),
  link_depends: kripke_layout,
  dependencies: [render_dep, adwaita_deps],
)

test(
  'stress',
  find_program('../with-display'),
  args: [stress],
  protocol: 'tap',
  suite: 'gui',
  priority: 10,
  timeout: 600,
)
