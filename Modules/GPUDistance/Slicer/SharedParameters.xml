  <parameters advanced="true">
    <label>Computing</label>
    <description>How to read the input, and where to compute.</description>
    <double-vector>
      <name>sampling</name>
      <longflag>sampling</longflag>
      <description>Measures with this voxel spacing, given as X,Y,Z, instead of the spacing of the image.</description>
      <label>Spacing</label>
    </double-vector>
    <string>
      <name>level</name>
      <longflag>level</longflag>
      <description>In a volume of probabilities or grey values, the voxels above this level are the foreground. Leave it empty for labels.</description>
      <label>Level</label>
    </string>
    <string-enumeration>
      <name>backend</name>
      <longflag>backend</longflag>
      <description>Where to compute. auto uses the CPU unless the image is huge, since CUDA is slow to start.</description>
      <label>Back end</label>
      <default>auto</default>
      <element>auto</element>
      <element>cuda</element>
      <element>cpu</element>
    </string-enumeration>
    <integer>
      <name>threads</name>
      <longflag>threads</longflag>
      <description>The largest number of CPU threads to use. 0 means one for each core.</description>
      <label>Threads</label>
      <default>0</default>
      <constraints><minimum>0</minimum><maximum>256</maximum><step>1</step></constraints>
    </integer>
    <string>
      <name>gpuMemory</name>
      <longflag>gpuMemory</longflag>
      <description>The most GPU memory to use, such as 2GB. A larger image is processed in pieces. Leave it empty to use what is free.</description>
      <label>GPU memory</label>
    </string>
  </parameters>
  <parameters>
    <label>Report</label>
    <description>What happened in the last run.</description>
    <string>
      <name>backendUsed</name>
      <description>The back end that ran: cuda or cpu.</description>
      <label>Back end used</label>
      <channel>output</channel>
    </string>
    <string>
      <name>warnings</name>
      <description>Reasons why the result may differ from what you meant.</description>
      <label>Warnings</label>
      <channel>output</channel>
    </string>
  </parameters>
