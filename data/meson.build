example_resources = gnome.compile_resources(
  'kr-example-resources',
  'examples/examples.gresource.xml',
  source_dir: 'examples',
  c_name: 'kr_example',
)
