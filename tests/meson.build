# Every test speaks TAP, so that build-aux/test can count its cases.
subdir('support')

subdir('language')
subdir('formats')
subdir('cli')
subdir('puzzles')
subdir('logic')
subdir('session')
subdir('edit')
subdir('layout')
subdir('render')
subdir('gui')
subdir('bench')
