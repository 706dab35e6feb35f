<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>GPUDistance</category>
  <title>Distance Map</title>
  <description>Computes the exact Euclidean distance of each voxel, in millimetres, on the GPU or the CPU. The module cannot see a parent transform, so harden that first.</description>
  <version>@PROJECT_VERSION@</version>
  <license>Apache License 2.0</license>
  <contributor>The GPUDistance developers</contributor>
  <parameters>
    <label>Distance map</label>
    <description>The input, the output and the kind of map.</description>
    <image type="label">
      <name>inputVolume</name>
      <index>0</index>
      <description>A segmentation or a labelmap.</description>
      <label>Input</label>
      <channel>input</channel>
    </image>
    <image type="scalar">
      <name>outputVolume</name>
      <index>1</index>
      <description>The volume that receives the distances.</description>
      <label>Output</label>
      <channel>output</channel>
    </image>
    <string-enumeration>
      <name>map</name>
      <longflag>map</longflag>
      <description>signed measures the distance to the boundary, and is negative inside. outside measures the distance to the segments, and inside the distance to the background. per-label measures inside each segment to its own edge.</description>
      <label>Kind</label>
      <default>signed</default>
      <element>signed</element>
      <element>outside</element>
      <element>inside</element>
      <element>per-label</element>
    </string-enumeration>
@SegmentParameters@
  </parameters>
  <parameters advanced="true">
    <label>Values</label>
    <description>How the distances are written.</description>
    <string-enumeration>
      <name>boundary</name>
      <longflag>boundary</longflag>
      <description>Where a signed map changes its sign. With contour, the outermost voxels of the segments are 0. With between, the boundary lies between voxels, and no voxel is 0. With surface, distances run to the surface half-way between voxels or, if a level is given, to where the values cross that level.</description>
      <label>Boundary</label>
      <default>contour</default>
      <element>contour</element>
      <element>between</element>
      <element>surface</element>
    </string-enumeration>
    <boolean>
      <name>insidePositive</name>
      <longflag>insidePositive</longflag>
      <description>Makes a signed map positive inside and negative outside.</description>
      <label>Positive inside</label>
      <default>false</default>
    </boolean>
    <boolean>
      <name>blackBorder</name>
      <longflag>blackBorder</longflag>
      <description>In a per-label map, counts the outside of the image as background.</description>
      <label>Black border</label>
      <default>false</default>
    </boolean>
    <boolean>
      <name>squared</name>
      <longflag>squared</longflag>
      <description>Squares the distances, keeping their sign.</description>
      <label>Squared</label>
      <default>false</default>
    </boolean>
    <double>
      <name>maxDistance</name>
      <longflag>maxDistance</longflag>
      <description>Clips the distances to this value, before they are squared. 0 means no limit.</description>
      <label>Maximum (mm)</label>
      <default>0</default>
      <constraints><minimum>0</minimum><maximum>10000</maximum><step>0.1</step></constraints>
    </double>
    <string>
      <name>emptyValue</name>
      <longflag>emptyValue</longflag>
      <description>The value to write if there is nothing to measure to. Leave it empty for infinity.</description>
      <label>Empty value</label>
    </string>
    <string-enumeration>
      <name>type</name>
      <longflag>type</longflag>
      <description>The pixel type of the output.</description>
      <label>Pixel type</label>
      <default>float32</default>
      <element>float32</element>
      <element>float64</element>
    </string-enumeration>
  </parameters>
@SharedParameters@</executable>
