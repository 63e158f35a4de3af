example_resources = gnome.compile_resources(
  'kr-example-resources',
  'examples/examples.gresource.xml',
  source_dir: 'examples',
  c_name: 'kr_example',
)

# The manual's pages are shown by the help window, in the order of the README's table.
install_subdir('../docs', install_dir: pkgdatadir)
install_data('../README.md', install_dir: pkgdatadir)
foreach name : ['docs', 'README.md']
  run_command(
    'ln',
    '-sfn',
    meson.project_source_root() / name,
    meson.current_build_dir() / name,
    check: true,
  )
endforeach

install_subdir(
  'examples',
  install_dir: pkgdatadir,
  exclude_files: ['examples.gresource.xml', 'gallery.ini'],
)
install_data('kripke.lang', install_dir: datadir / 'gtksourceview-5/language-specs')

install_man('man/kripke.1', 'man/kripke-explorer.1')

completion_dir = datadir / 'bash-completion/completions'
install_data('completion/kripke', install_dir: completion_dir)
install_symlink('kripke-explorer', pointing_to: 'kripke', install_dir: completion_dir)

icon_dir = datadir / 'icons/hicolor'
install_data('icons' / app_id + '.svg', install_dir: icon_dir / 'scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: icon_dir / 'symbolic/apps')
install_data('icons' / app_id + '-model.svg', install_dir: icon_dir / 'scalable/mimetypes')

desktop_data = []
foreach kind : [
  ['desktop', '.desktop', '.desktop', 'applications'],
  ['xml', '.metainfo.xml', '.metainfo.xml', 'metainfo'],
  ['xml', '.mime.xml', '.xml', 'mime/packages'],
]
  desktop_data += i18n.merge_file(
    type: kind[0],
    input: app_id + kind[1] + '.in',
    output: app_id + kind[2],
    po_dir: '../po',
    install: true,
    install_dir: datadir / kind[3],
  )
endforeach

# The window reads a compiled copy of its own, which is there under any prefix or DESTDIR.
install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
compiled_schema = custom_target(
  input: app_id + '.gschema.xml',
  output: 'gschemas.compiled',
  command: [
    find_program('glib-compile-schemas'),
    '--strict',
    '--targetdir=@OUTDIR@',
    meson.current_source_dir(),
  ],
  install: true,
  install_dir: pkgdatadir,
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
