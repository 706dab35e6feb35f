<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>GPUDistance</category>
  <title>Distance Map</title>
  <description>The exact Euclidean distance of each voxel, in millimetres, computed on the GPU or the CPU. The module cannot see a parent transform, so harden that first.</description>
  <version>@PROJECT_VERSION@</version>
  <license>Apache License 2.0</license>
  <contributor>The GPUDistance developers</contributor>
  <parameters>
    <label>Distance map</label>
    <description>What to measure</description>
    <image type="label">
      <name>inputVolume</name>
      <index>0</index>
      <description>A segmentation or a labelmap</description>
      <label>Input</label>
      <channel>input</channel>
    </image>
    <image type="scalar">
      <name>outputVolume</name>
      <index>1</index>
      <description>The distances</description>
      <label>Output</label>
      <channel>output</channel>
    </image>
    <string-enumeration>
      <name>map</name>
      <longflag>map</longflag>
      <description>signed: to the boundary, negative inside. outside: to the segments. inside: to the background. per-label: inside each segment, to its own edge</description>
      <label>Kind</label>
      <default>signed</default>
      <element>signed</element>
      <element>outside</element>
      <element>inside</element>
      <element>per-label</element>
    </string-enumeration>
    <string>
      <name>segment</name>
      <longflag>segment</longflag>
      <description>Their names, with commas between them. Empty for all</description>
      <label>Segments</label>
    </string>
    <string>
      <name>label</name>
      <longflag>label</longflag>
      <description>Values of a labelmap, with commas between them. Empty for all</description>
      <label>Labels</label>
    </string>
  </parameters>
  <parameters advanced="true">
    <label>Values</label>
    <description>How the distances are given</description>
    <string-enumeration>
      <name>boundary</name>
      <longflag>boundary</longflag>
      <description>Of a signed map. contour: 0 on the outermost voxels of the segments. between: never 0</description>
      <label>Boundary</label>
      <default>contour</default>
      <element>contour</element>
      <element>between</element>
    </string-enumeration>
    <boolean>
      <name>insidePositive</name>
      <longflag>insidePositive</longflag>
      <description>Gives a signed map the opposite sign</description>
      <label>Positive inside</label>
      <default>false</default>
    </boolean>
    <boolean>
      <name>blackBorder</name>
      <longflag>blackBorder</longflag>
      <description>For a per-label map, the outside of the image is background</description>
      <label>Black border</label>
      <default>false</default>
    </boolean>
    <boolean>
      <name>squared</name>
      <longflag>squared</longflag>
      <description>Squares the distances, keeping their sign</description>
      <label>Squared</label>
      <default>false</default>
    </boolean>
    <double>
      <name>maxDistance</name>
      <longflag>maxDistance</longflag>
      <description>Clips the distances, before squaring. 0 for no limit</description>
      <label>Maximum (mm)</label>
      <default>0</default>
      <constraints><minimum>0</minimum><maximum>10000</maximum><step>0.1</step></constraints>
    </double>
    <string>
      <name>emptyValue</name>
      <longflag>emptyValue</longflag>
      <description>Written if there is nothing to measure to. Empty for infinity</description>
      <label>Empty value</label>
    </string>
    <string-enumeration>
      <name>type</name>
      <longflag>type</longflag>
      <description>Of the output</description>
      <label>Pixel type</label>
      <default>float32</default>
      <element>float32</element>
      <element>float64</element>
    </string-enumeration>
  </parameters>
@sharedParameters@</executable>
