test(
  'render',
  executable('test-render', 'test-render.c', dependencies: gio_dep),
  args: [kripke],
  protocol: 'tap',
  suite: 'render',
  timeout: 120,
  depends: kripke_layout,
)

test(
  'export',
  find_program('/usr/bin/python3', 'python3'),
  args: ['-B', files('test_export.py'), kripke],
  protocol: 'tap',
  suite: 'render',
  timeout: 240,
  depends: kripke_layout,
)

test(
  'figure',
  executable('test-figure', 'test-figure.c', dependencies: render_dep),
  protocol: 'tap',
  suite: 'render',
  timeout: 120,
)

test(
  'copies',
  executable('test-copies', 'test-copies.c', link_with: judge_lib, dependencies: render_dep),
  env: {'KRIPKE_LAYOUT_HELPER': kripke_layout.full_path()},
  protocol: 'tap',
  suite: 'render',
  timeout: 120,
  depends: kripke_layout,
)

test(
  'palette',
  executable('test-palette', 'test-palette.c', dependencies: render_dep),
  protocol: 'tap',
  suite: 'render',
)
