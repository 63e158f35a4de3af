foreach name : ['desktop', 'installed', 'manual']
  test(
    name,
    find_program('../gui/with-display'),
    args: ['/usr/bin/python3', '-B', files('test_@0@.py'.format(name)), kripke_explorer],
    protocol: 'tap',
    suite: 'install',
    timeout: 300,
    depends: [kripke, kripke_layout, desktop_data],
  )
endforeach
