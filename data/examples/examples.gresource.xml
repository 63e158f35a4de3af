<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/kripke/Explorer/examples">
    <file>gallery.ini</file>
    <file>blue-eyed-islanders.kripke</file>
    <file>cheryl.kripke</file>
    <file>consecutive-numbers.kripke</file>
    <file>hats-in-a-line.kripke</file>
    <file>hexa.kripke</file>
    <file>moore.kripke</file>
    <file>muddy-children.kripke</file>
    <file>russian-cards-4-2-1.kripke</file>
    <file>russian-cards-4-7-2.kripke</file>
    <file>russian-cards-search.kripke</file>
    <file>russian-cards.kripke</file>
    <file>sum-and-product.kripke</file>
    <file>surprise-exam.kripke</file>
    <file>three-wise-men.kripke</file>
    <file>weather.kripke</file>
    <file>what-is-my-number-bounded.kripke</file>
    <file>what-is-my-number.kripke</file>
  </gresource>
</gresources>
