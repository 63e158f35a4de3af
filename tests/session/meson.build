foreach name : ['document', 'editing', 'files', 'history']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: session_dep),
    protocol: 'tap',
    suite: 'session',
    timeout: 120,
  )
endforeach
