<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="kripke-explorer">
  <schema id="org.kripke.Explorer" path="/org/kripke/Explorer/">
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>The width and height of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximized</summary>
    </key>
    <key name="story-panel-width" type="i">
      <default>0</default>
      <summary>The width of the story panel, or 0 to suit the window</summary>
    </key>
    <key name="side-panel-width" type="i">
      <default>0</default>
      <summary>The width of the side panel, or 0 to suit the window</summary>
    </key>
    <key name="side-panel-shown" type="b">
      <default>true</default>
      <summary>Whether the side panel is shown</summary>
    </key>
    <key name="source-shown" type="b">
      <default>false</default>
      <summary>Whether the source is shown beside the picture</summary>
    </key>
    <key name="implied-links" type="b">
      <default>false</default>
      <summary>Whether loops and transitive links are drawn</summary>
    </key>
    <key name="snap-to-grid" type="b">
      <default>true</default>
      <summary>Whether drawn worlds snap to a grid</summary>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Whether the window is light, dark, or as the system is</summary>
    </key>
  </schema>
</schemalist>
