    <string>
      <name>segment</name>
      <longflag>segment</longflag>
      <description>The names of the segments to use, separated by commas. Leave it empty to use all segments.</description>
      <label>Segments</label>
    </string>
    <string>
      <name>label</name>
      <longflag>label</longflag>
      <description>The values of a labelmap to use, separated by commas. Leave it empty to use all labels.</description>
      <label>Labels</label>
    </string>
