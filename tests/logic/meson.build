judge_lib = static_library(
  'kr-judge',
  'dice.c',
  'naive.c',
  'product.c',
  dependencies: [session_dep],
)

foreach name : ['explicit', 'solver', 'value']
  exe = executable('test-' + name, 'test-' + name + '.c', link_with: judge_lib, dependencies: [session_dep])
  test(name, exe, protocol: 'tap', suite: 'logic', timeout: 120)
endforeach
