<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>GPUDistance</category>
  <title>Margin</title>
  <description>Grows or shrinks segments by millimetres, exactly, on the GPU or the CPU. The module cannot see a parent transform, so harden that first.</description>
  <version>@PROJECT_VERSION@</version>
  <license>Apache License 2.0</license>
  <contributor>The GPUDistance developers</contributor>
  <parameters>
    <label>Margin</label>
    <description>The segments to grow or shrink, and by how much.</description>
    <image type="label">
      <name>inputVolume</name>
      <index>0</index>
      <description>A segmentation or a labelmap.</description>
      <label>Input</label>
      <channel>input</channel>
    </image>
    <image type="label">
      <name>outputVolume</name>
      <index>1</index>
      <description>In a segmentation, each segment keeps its name and colour, and may overlap the others. In a labelmap, the segments stop where they meet. The output may be the input node.</description>
      <label>Output</label>
      <channel>output</channel>
    </image>
    <double-vector>
      <name>mm</name>
      <longflag>mm</longflag>
      <description>Give one margin for all directions, one for each voxel axis as X,Y,Z, or one for each side of the patient as L,R,A,P,I,S. A negative margin shrinks.</description>
      <label>Margin (mm)</label>
      <default>3</default>
    </double-vector>
@SegmentParameters@
    <string-enumeration>
      <name>boundary</name>
      <longflag>boundary</longflag>
      <description>Where the margin starts. With between, it runs between voxel centres. With surface, it starts at the surface half-way between voxels, which suits thick slices.</description>
      <label>Boundary</label>
      <default>between</default>
      <element>between</element>
      <element>surface</element>
    </string-enumeration>
    <boolean>
      <name>overwrite</name>
      <longflag>overwrite</longflag>
      <description>The other segments lose the voxels that the chosen segments grow over.</description>
      <label>Overwrite</label>
      <default>false</default>
    </boolean>
    <boolean>
      <name>shell</name>
      <longflag>shell</longflag>
      <description>Keeps only the band between the old edge and the new edge.</description>
      <label>Shell</label>
      <default>false</default>
    </boolean>
    <boolean>
      <name>pad</name>
      <longflag>pad</longflag>
      <description>Enlarges the output where the margin would pass the edge of the image. Otherwise growth stops at the edge.</description>
      <label>Pad</label>
      <default>false</default>
    </boolean>
  </parameters>
@SharedParameters@</executable>
