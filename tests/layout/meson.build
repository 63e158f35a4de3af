test(
  'layout',
  executable('test-layout', 'test-layout.c', dependencies: [support_dep, render_dep]),
  protocol: 'tap',
  suite: 'layout',
  timeout: 180,
  depends: kripke_layout,
  env: {
    'G_TEST_SRCDIR': meson.current_source_dir(),
    'KRIPKE_LAYOUT_HELPER': kripke_layout.full_path(),
  },
)

test(
  'grid',
  executable('test-grid', 'test-grid.c', dependencies: [support_dep, render_dep]),
  protocol: 'tap',
  suite: 'layout',
  timeout: 180,
)
