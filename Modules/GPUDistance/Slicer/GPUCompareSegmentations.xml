<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>GPUDistance</category>
  <title>Compare Segmentations</title>
  <description>Dice, Hausdorff distance and other surface metrics of each segment, on the GPU or the CPU. Segments are paired by name, and the labels of a labelmap by value. The module cannot see a parent transform, so harden that first.</description>
  <version>@PROJECT_VERSION@</version>
  <license>Apache License 2.0</license>
  <contributor>The GPUDistance developers</contributor>
  <parameters>
    <label>Comparison</label>
    <description>What to compare</description>
    <image type="label">
      <name>referenceVolume</name>
      <index>0</index>
      <description>A segmentation or a labelmap</description>
      <label>Reference</label>
      <channel>input</channel>
    </image>
    <image type="label">
      <name>predictionVolume</name>
      <index>1</index>
      <description>What is scored. Its voxels must line up with those of the reference</description>
      <label>Prediction</label>
      <channel>input</channel>
    </image>
    <table fileExtensions=".csv">
      <name>table</name>
      <longflag>table</longflag>
      <description>The scores, with a row for each segment</description>
      <label>Table</label>
      <channel>output</channel>
    </table>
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
    <string>
      <name>pair</name>
      <longflag>pair</longflag>
      <description>For segments whose names or values differ, such as liver=Leber,2=7</description>
      <label>Pairs</label>
    </string>
  </parameters>
  <parameters advanced="true">
    <label>Metrics</label>
    <description>How to score</description>
    <double>
      <name>tolerance</name>
      <longflag>tolerance</longflag>
      <description>For the surface Dice. Voxels under 0.05 mm need another tolerance than the default</description>
      <label>Tolerance (mm)</label>
      <default>1</default>
      <constraints><minimum>0</minimum><maximum>100</maximum><step>0.1</step></constraints>
    </double>
    <string>
      <name>labelTolerances</name>
      <longflag>labelTolerances</longflag>
      <description>For some segments of the reference, such as liver=2,7=0.5</description>
      <label>Own tolerances</label>
    </string>
    <double>
      <name>percentile</name>
      <longflag>percentile</longflag>
      <description>The percentile for the robust Hausdorff distance; 95 gives HD95</description>
      <label>Percentile</label>
      <default>95</default>
      <constraints><minimum>0</minimum><maximum>100</maximum><step>0.5</step></constraints>
    </double>
    <string-enumeration>
      <name>combine</name>
      <longflag>combine</longflag>
      <description>How the two directions give one percentile. max: the larger of the two. pooled: that of all their distances together. mean: the mean of the two, which also makes the ASSD the mean of their means</description>
      <label>Combine</label>
      <default>max</default>
      <element>max</element>
      <element>pooled</element>
      <element>mean</element>
    </string-enumeration>
    <string>
      <name>missedDistance</name>
      <longflag>missedDistance</longflag>
      <description>In the means, the distance for a segment that only one input has, or skip to leave it out. Empty for the diagonal of the reference image</description>
      <label>Missed distance</label>
    </string>
    <boolean>
      <name>ignoreGeometry</name>
      <longflag>ignoreGeometry</longflag>
      <description>Compares two inputs of one size voxel by voxel, wherever they lie</description>
      <label>Ignore geometry</label>
      <default>false</default>
    </boolean>
  </parameters>
  <parameters>
    <label>Means</label>
    <description>Over the rows of the table</description>
    <integer>
      <name>compared</name>
      <description>The segments that either input has</description>
      <label>Compared</label>
      <channel>output</channel>
    </integer>
    <integer>
      <name>missed</name>
      <description>The segments that only one input has. They count as 0 in both Dices, and as the missed distance in the distances</description>
      <label>Missed</label>
      <channel>output</channel>
    </integer>
    <double>
      <name>dice</name>
      <description>The overlap, from 0 to 1</description>
      <label>Dice</label>
      <channel>output</channel>
    </double>
    <double>
      <name>hausdorff</name>
      <description>The greatest distance between the surfaces</description>
      <label>Hausdorff (mm)</label>
      <channel>output</channel>
    </double>
    <double>
      <name>hausdorffPercentile</name>
      <description>The chosen percentile of those distances</description>
      <label>Percentile (mm)</label>
      <channel>output</channel>
    </double>
    <double>
      <name>assd</name>
      <description>The average symmetric surface distance</description>
      <label>ASSD (mm)</label>
      <channel>output</channel>
    </double>
    <double>
      <name>surfaceDice</name>
      <description>The share of the surfaces within the tolerance</description>
      <label>Surface Dice</label>
      <channel>output</channel>
    </double>
  </parameters>
@sharedParameters@</executable>
