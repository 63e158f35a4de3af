cli_sources = files(
  'kr-command.c',
  'kr-convert.c',
  'kr-explain.c',
  'kr-isolation.c',
  'kr-mark.c',
  'kr-render.c',
  'kr-report-json.c',
  'kr-report-text.c',
  'kr-run.c',
  'kr-sweep-command.c',
  'kr-terminal.c',
  'main.c',
)
