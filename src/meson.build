# Each room is a library that links only the rooms before it.
subdir('logic')
subdir('language')
subdir('session')
subdir('layout')
subdir('render')
subdir('cli')
subdir('app')
