session_lib = static_library(
  'kr-session',
  'kr-announcement.c',
  'kr-answer.c',
  'kr-comparison.c',
  'kr-document.c',
  'kr-examples.c',
  'kr-highlight.c',
  'kr-label.c',
  'kr-loading.c',
  'kr-query.c',
  'kr-step.c',
  'kr-story.c',
  'kr-suggest.c',
  'kr-sweep.c',
  'kr-utterance.c',
  'kr-worker.c',
  example_resources,
  include_directories: includes,
  dependencies: [language_dep],
)

session_dep = declare_dependency(
  link_with: session_lib,
  include_directories: includes,
  dependencies: [language_dep],
)
