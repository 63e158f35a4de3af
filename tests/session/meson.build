test(
  'document',
  executable('test-document', 'test-document.c', dependencies: session_dep),
  protocol: 'tap',
  suite: 'session',
  timeout: 120,
)
