  <parameters advanced="true">
    <label>Computing</label>
    <description>How to read the input, and where to measure</description>
    <double-vector>
      <name>sampling</name>
      <longflag>sampling</longflag>
      <description>Measures with this spacing, X,Y,Z, instead of that of the image</description>
      <label>Spacing</label>
    </double-vector>
    <string>
      <name>level</name>
      <longflag>level</longflag>
      <description>For a volume of probabilities or grey values: the voxels above this level are the foreground. Empty for labels</description>
      <label>Level</label>
    </string>
    <string-enumeration>
      <name>backend</name>
      <longflag>backend</longflag>
      <description>auto takes the CPU unless the image is huge, since CUDA is slow to start</description>
      <label>Back end</label>
      <default>auto</default>
      <element>auto</element>
      <element>cuda</element>
      <element>cpu</element>
    </string-enumeration>
    <integer>
      <name>threads</name>
      <longflag>threads</longflag>
      <description>The most CPU threads to use. 0 for one a core</description>
      <label>Threads</label>
      <default>0</default>
      <constraints><minimum>0</minimum><maximum>256</maximum><step>1</step></constraints>
    </integer>
    <string>
      <name>gpuMemory</name>
      <longflag>gpuMemory</longflag>
      <description>The most GPU memory to use, such as 2GB. A larger image is streamed. Empty for what is free</description>
      <label>GPU memory</label>
    </string>
  </parameters>
  <parameters>
    <label>Report</label>
    <description>On the last run</description>
    <string>
      <name>backendUsed</name>
      <description>cuda or cpu</description>
      <label>Back end used</label>
      <channel>output</channel>
    </string>
    <string>
      <name>warnings</name>
      <description>What may make the result differ from what was meant</description>
      <label>Warnings</label>
      <channel>output</channel>
    </string>
  </parameters>
