flat_number = executable('flat-number', 'flat-number.c')
# wait4() is not in POSIX.
bench = executable('bench', 'bench.c', c_args: ['-D_DEFAULT_SOURCE'], dependencies: [gio_dep])

foreach name : ['speed', 'scaling', 'search']
  benchmark(
    name,
    bench,
    args: [name, kripke, flat_number, meson.current_source_dir()],
    timeout: 300,
  )
endforeach

peer = executable(
  'peer',
  'peer.c',
  'puzzles.c',
  c_args: ['-D_DEFAULT_SOURCE'],
  dependencies: [gio_dep],
)
benchmark('peer', peer, args: [kripke], timeout: 1200)

frames = executable(
  'frames',
  'frames.c',
  ui_resources,
  objects: kripke_explorer.extract_objects(app_sources),
  dependencies: [render_dep, adwaita_deps],
)

benchmark(
  'frames',
  find_program('../gui/with-display'),
  args: [frames, meson.current_source_dir()],
  timeout: 300,
  depends: kripke_layout,
  env: {
    'GDK_DEBUG': 'gl-disable',
    'GSETTINGS_BACKEND': 'memory',
    'GSK_RENDERER': 'cairo',
    'KRIPKE_LAYOUT_HELPER': kripke_layout.full_path(),
  },
)
