<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/kripke/Explorer/examples">
    <file>gallery.ini</file>
    <file>cheryl.kripke</file>
    <file>hexa.kripke</file>
    <file>muddy-children.kripke</file>
    <file>sum-and-product.kripke</file>
  </gresource>
</gresources>
