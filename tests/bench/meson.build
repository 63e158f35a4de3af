flat_number = executable('flat-number', 'flat-number.c')
# wait4() is not in POSIX.
bench = executable('bench', 'bench.c', c_args: ['-D_DEFAULT_SOURCE'], dependencies: [gio_dep])

foreach name : ['speed', 'scaling', 'search']
  benchmark(
    name,
    bench,
    args: [name, kripke, flat_number, meson.current_source_dir()],
    timeout: 300,
  )
endforeach
