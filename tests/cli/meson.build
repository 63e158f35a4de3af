test(
  'command',
  executable('test-command', 'test-command.c', dependencies: [gio_dep, json_dep]),
  args: ['--keep-going'],
  env: {'KRIPKE': kripke.full_path()},
  depends: [kripke, kripke_layout],
  protocol: 'tap',
  suite: 'cli',
  timeout: 300,
)
