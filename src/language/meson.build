language_lib = static_library(
  'kr-language',
  'kr-check-drawn.c',
  'kr-check-expr.c',
  'kr-check-modal.c',
  'kr-check-model.c',
  'kr-check-operator.c',
  'kr-check-story.c',
  'kr-checker.c',
  'kr-cursor.c',
  'kr-lexer.c',
  'kr-parse-expr.c',
  'kr-parser.c',
  'kr-printer.c',
  'kr-program.c',
  'kr-scope.c',
  'kr-source.c',
  'kr-syntax.c',
  'kr-typed.c',
  include_directories: includes,
  dependencies: [logic_dep],
)

language_dep = declare_dependency(
  link_with: language_lib,
  include_directories: includes,
  dependencies: [logic_dep],
)
