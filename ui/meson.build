ui_resources = gnome.compile_resources(
  'kr-ui-resources',
  'ui.gresource.xml',
  source_dir: ['.', '../data', '../data/icons'],
  c_name: 'kr_ui',
)
ui_resources += gnome.compile_resources(
  'kr-blank-theme',
  'blank-theme.gresource.xml',
  c_name: 'kr_blank_theme',
  extra_args: '--manual-register',
)
