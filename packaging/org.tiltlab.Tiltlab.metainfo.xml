<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.tiltlab.Tiltlab</id>
  <name>Tiltlab</name>
  <summary>Experiment on game agents</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Load stages, set a grid of weights and sweep it. Click any cell of a heatmap to watch that run in 3D, and
      export the figure at a journal's size, with its confidence intervals and the numbers behind it.
    </p>
  </description>
  <launchable type="desktop-id">tiltlab.desktop</launchable>
  <provides>
    <binary>tiltlab</binary>
    <mediatype>application/x-tiltlab</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
