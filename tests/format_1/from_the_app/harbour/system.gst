<?xml version='1.0' encoding='utf-8'?>
<gameSystem xmlns="http://www.battlescribe.net/schema/gameSystemSchema" id="hw" name="Harbour Wars" battleScribeVersion="2.03">
  <costTypes>
    <costType id="pts" name="pts" defaultCostLimit="-1" />
  </costTypes>
  <profileTypes>
    <profileType id="fighter" name="Fighter">
      <characteristicTypes>
        <characteristicType id="M" name="M" />
        <characteristicType id="A" name="A" />
        <characteristicType id="D" name="D" />
        <characteristicType id="Save" name="Save" />
        <characteristicType id="Traits" name="Traits" />
      </characteristicTypes>
    </profileType>
  </profileTypes>
  <categoryEntries>
    <categoryEntry id="hero" name="Hero" />
    <categoryEntry id="troops" name="Troops" />
    <categoryEntry id="boss" name="Boss">
      <constraints>
        <constraint id="min-1" field="selections" shared="true" type="min" value="1" scope="roster" includeChildSelections="true" />
      </constraints>
    </categoryEntry>
  </categoryEntries>
  <forceEntries>
    <forceEntry id="crew" name="Crew">
      <categoryLinks>
        <categoryLink id="to-hero" targetId="hero" />
        <categoryLink id="to-troops" targetId="troops" />
      </categoryLinks>
    </forceEntry>
  </forceEntries>
  <sharedSelectionEntries>
    <selectionEntry id="boss-hat" name="Boss Hat" type="upgrade">
      <categoryLinks>
        <categoryLink id="to-boss" targetId="boss" />
      </categoryLinks>
      <constraints>
        <constraint id="max-1" field="selections" shared="true" type="max" value="1" scope="parent" />
      </constraints>
    </selectionEntry>
  </sharedSelectionEntries>
</gameSystem>