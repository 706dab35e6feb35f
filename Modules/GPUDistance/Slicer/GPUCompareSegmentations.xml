<?xml version="1.0" encoding="utf-8"?>
<executable>
  <category>GPUDistance</category>
  <title>Compare Segmentations</title>
  <description>Scores each segment with Dice, the Hausdorff distance and other surface metrics, on the GPU or the CPU. Segments are paired by name, and the labels of a labelmap by value. The module cannot see a parent transform, so harden that first.</description>
  <version>@PROJECT_VERSION@</version>
  <license>Apache License 2.0</license>
  <contributor>The GPUDistance developers</contributor>
  <parameters>
    <label>Comparison</label>
    <description>The two segmentations, and which of their segments to compare.</description>
    <image type="label">
      <name>referenceVolume</name>
      <index>0</index>
      <description>A segmentation or a labelmap.</description>
      <label>Reference</label>
      <channel>input</channel>
    </image>
    <image type="label">
      <name>predictionVolume</name>
      <index>1</index>
      <description>The segmentation or labelmap to score. Its voxels must line up with those of the reference.</description>
      <label>Prediction</label>
      <channel>input</channel>
    </image>
    <table fileExtensions=".csv">
      <name>table</name>
      <longflag>table</longflag>
      <description>The table that receives the scores, with a row for each segment.</description>
      <label>Table</label>
      <channel>output</channel>
    </table>
@SegmentParameters@
    <string>
      <name>pair</name>
      <longflag>pair</longflag>
      <description>Pairs segments whose names or values differ between the two inputs, such as liver=Leber,2=7.</description>
      <label>Pairs</label>
    </string>
  </parameters>
  <parameters advanced="true">
    <label>Metrics</label>
    <description>How the metrics are computed.</description>
    <double>
      <name>tolerance</name>
      <longflag>tolerance</longflag>
      <description>The surface Dice counts surface voxels that lie within this distance of the other surface. For voxels under 0.05 mm, you must change the default.</description>
      <label>Tolerance (mm)</label>
      <default>1</default>
      <constraints><minimum>0</minimum><maximum>100</maximum><step>0.1</step></constraints>
    </double>
    <string>
      <name>labelTolerances</name>
      <longflag>labelTolerances</longflag>
      <description>Gives some segments of the reference a tolerance of their own, such as liver=2,7=0.5.</description>
      <label>Own tolerances</label>
    </string>
    <double>
      <name>percentile</name>
      <longflag>percentile</longflag>
      <description>The percentile for the robust Hausdorff distance. 95 gives HD95.</description>
      <label>Percentile</label>
      <default>95</default>
      <constraints><minimum>0</minimum><maximum>100</maximum><step>0.5</step></constraints>
    </double>
    <string-enumeration>
      <name>combine</name>
      <longflag>combine</longflag>
      <description>Distances are measured from each surface to the other. max reports the larger of the two percentiles, and pooled reports the percentile of all the distances together. mean reports the mean of the two percentiles, and also makes the ASSD the mean of the two means.</description>
      <label>Combine</label>
      <default>max</default>
      <element>max</element>
      <element>pooled</element>
      <element>mean</element>
    </string-enumeration>
    <string-enumeration>
      <name>weighting</name>
      <longflag>weighting</longflag>
      <description>voxels counts each surface voxel once. area weights each part of a surface by its area, as the KiTS and TotalSegmentator evaluations do, and fills in the table's areas.</description>
      <label>Weighting</label>
      <default>voxels</default>
      <element>voxels</element>
      <element>area</element>
    </string-enumeration>
    <string>
      <name>missedDistance</name>
      <longflag>missedDistance</longflag>
      <description>The means count a segment that only one input has as this distance. Enter skip to leave such segments out of the mean distances, or nothing for the diagonal of the reference image.</description>
      <label>Missed distance</label>
    </string>
    <boolean>
      <name>ignoreGeometry</name>
      <longflag>ignoreGeometry</longflag>
      <description>Compares two inputs of the same size voxel by voxel, wherever they lie in space.</description>
      <label>Ignore geometry</label>
      <default>false</default>
    </boolean>
  </parameters>
  <parameters>
    <label>Means</label>
    <description>The means over the rows of the table.</description>
    <integer>
      <name>compared</name>
      <description>The number of segments that at least one input has.</description>
      <label>Compared</label>
      <channel>output</channel>
    </integer>
    <integer>
      <name>missed</name>
      <description>The number of segments that only one input has. They count as 0 in both Dice scores, and as the missed distance in the distances.</description>
      <label>Missed</label>
      <channel>output</channel>
    </integer>
    <double>
      <name>dice</name>
      <description>The overlap of the volumes, from 0 to 1.</description>
      <label>Dice</label>
      <channel>output</channel>
    </double>
    <double>
      <name>hausdorff</name>
      <description>The greatest distance from a point on one surface to the other surface.</description>
      <label>Hausdorff (mm)</label>
      <channel>output</channel>
    </double>
    <double>
      <name>hausdorffPercentile</name>
      <description>The chosen percentile of the distances between the surfaces, such as HD95.</description>
      <label>Percentile (mm)</label>
      <channel>output</channel>
    </double>
    <double>
      <name>assd</name>
      <description>The average symmetric surface distance.</description>
      <label>ASSD (mm)</label>
      <channel>output</channel>
    </double>
    <double>
      <name>surfaceDice</name>
      <description>The share of both surfaces that lies within the tolerance of the other surface.</description>
      <label>Surface Dice</label>
      <channel>output</channel>
    </double>
  </parameters>
@SharedParameters@</executable>
