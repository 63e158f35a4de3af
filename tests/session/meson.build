foreach name : ['document', 'editing', 'files', 'history', 'requests']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: session_dep),
    protocol: 'tap',
    suite: 'session',
    timeout: 120,
  )
endforeach

test(
  'updates',
  executable('test-updates', 'test-updates.c', link_with: judge_lib, dependencies: session_dep),
  protocol: 'tap',
  suite: 'session',
  timeout: 120,
)
