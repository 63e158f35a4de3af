test(
  'puzzles',
  executable('test-puzzles', 'test-puzzles.c', dependencies: [support_dep]),
  args: ['--keep-going'],
  env: {'G_TEST_SRCDIR': meson.current_source_dir()},
  protocol: 'tap',
  suite: 'puzzles',
  timeout: 600,
)
