render_lib = static_library(
  'kr-render',
  'kr-annotation.c',
  'kr-drawing.c',
  'kr-export.c',
  'kr-figure.c',
  'kr-footprints.c',
  'kr-painter.c',
  'kr-scene.c',
  'kr-sheet-painter.c',
  'kr-sheet.c',
  'kr-style.c',
  'kr-text.c',
  'kr-thumbnail.c',
  include_directories: includes,
  dependencies: [layout_dep, pango_dep],
)

render_dep = declare_dependency(
  link_with: render_lib,
  include_directories: includes,
  dependencies: [layout_dep, pango_dep],
)
