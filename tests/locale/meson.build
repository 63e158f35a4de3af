test(
  'prose',
  executable('test-prose', 'test-prose.c', dependencies: support_dep),
  protocol: 'tap',
  suite: 'locale',
)

test(
  'locale',
  find_program('/usr/bin/python3'),
  args: ['-B', files('test_locale.py'), kripke],
  depends: [kripke_layout, catalogues],
  protocol: 'tap',
  suite: 'locale',
  timeout: 300,
)
