foreach name : ['cases', 'limits', 'notation', 'printer', 'source', 'typed']
  test(
    'language-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: [support_dep]),
    args: ['--keep-going'],
    env: {'G_TEST_SRCDIR': meson.current_source_dir()},
    protocol: 'tap',
    suite: 'language',
    timeout: 300,
  )
endforeach
