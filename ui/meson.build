ui_resources = gnome.compile_resources(
  'kr-ui-resources',
  'ui.gresource.xml',
  source_dir: ['.', '../data', '../data/icons'],
  c_name: 'kr_ui',
)
