test(
  'render',
  executable('test-render', 'test-render.c', dependencies: gio_dep),
  args: [kripke],
  protocol: 'tap',
  suite: 'render',
  timeout: 120,
  depends: kripke_layout,
)
