<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="zoo" label="Zoo" language="en" email="zoo@example.org" license="CC0" version="2"
           dc:publisher="The zoo" logo="zoo.svg">
    <LexicalEntry id="w1" dc:source="keepers">
      <Lemma writtenForm="wolf" partOfSpeech="n" script="Latn">
        <Pronunciation variety="GB">wʊlf</Pronunciation>
      </Lemma>
      <Form id="w1-plural" writtenForm="wolves"><Tag category="penn">NNS</Tag></Form>
      <Sense id="s1" synset="zoo-wolf" dc:identifier="wolf%1:05:00::" confidenceScore="0.75">
        <SenseRelation relType="other" dc:type="agent" target="zoo-howl-1"/>
        <SenseRelation relType="other" dc:type="event" target="zoo-howl-1"/>
        <SenseRelation relType="domain_topic" target="zoo-እንስሳ"/>
        <Example language="en">a lone wolf</Example>
        <Count dc:source="notes">3</Count>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="zoo-animal">
      <Lemma writtenForm="animal" partOfSpeech="n"/>
      <Sense id="zoo-animal-1" synset="zoo-እንስሳ"/>
    </LexicalEntry>
    <LexicalEntry id="zoo-beast">
      <Lemma writtenForm="beast" partOfSpeech="n"/>
      <Sense id="zoo-beast-1" synset="zoo-እንስሳ" status="unchecked"/>
    </LexicalEntry>
    <LexicalEntry id="zoo-howl">
      <Lemma writtenForm="howl" partOfSpeech="v"/>
      <Sense id="zoo-howl-1" synset="zoo-howling" subcat="plain"/>
      <Sense id="zoo-howl-2" synset="zoo-crying"/>
    </LexicalEntry>
    <Synset id="zoo-wolf" ili="in" partOfSpeech="n" lexfile="noun.animal">
      <Definition language="am">የዱር ውሻ</Definition>
      <Definition sourceSense="s1">a wild
        relative of the dog &lt;script&gt;</Definition>
      <ILIDefinition>a wild relative of the dog that hunts in packs</ILIDefinition>
      <SynsetRelation relType="hypernym" target="zoo-እንስሳ" confidenceScore="0.9"/>
      <Example confidenceScore="0.7">wolves hunt at night</Example>
    </Synset>
    <Synset id="zoo-እንስሳ" ili="i35563" partOfSpeech="n" members="zoo-beast-1 zoo-animal-1">
      <Definition>a living thing that moves</Definition>
      <SynsetRelation relType="hyponym" target="zoo-wolf" confidenceScore="0.8"/>
    </Synset>
    <Synset id="zoo-howling" ili="" partOfSpeech="v" status="draft">
      <Definition>cry as a wolf does</Definition>
      <SynsetRelation relType="hypernym" target="zoo-crying"/>
      <SynsetRelation relType="similar" target="zoo-crying"/>
    </Synset>
    <Synset id="zoo-crying" ili="" partOfSpeech="v">
      <Definition>cry loudly</Definition>
    </Synset>
    <SyntacticBehaviour id="plain" subcategorizationFrame="Something ----s"/>
  </Lexicon>
  <LexiconExtension id="annex" label="Annex" language="en" email="zoo@example.org" license="CC0"
                    version="1">
    <Extends id="zoo" version="2"/>
    <ExternalLexicalEntry id="w1">
      <ExternalLemma><Tag category="note">common</Tag></ExternalLemma>
      <Sense id="annex-wolf-2" synset="annex-glutton"/>
      <ExternalSense id="s1">
        <SenseRelation relType="metaphor" target="annex-wolf-2"/>
      </ExternalSense>
    </ExternalLexicalEntry>
    <LexicalEntry id="annex-creature">
      <Lemma writtenForm="creature" partOfSpeech="n"/>
      <Sense id="annex-creature-1" synset="zoo-እንስሳ"/>
    </LexicalEntry>
    <ExternalSynset id="zoo-እንስሳ"/>
    <Synset id="annex-glutton" ili="in" partOfSpeech="n">
      <Definition>a greedy eater</Definition>
      <SynsetRelation relType="hypernym" target="zoo-እንስሳ"/>
    </Synset>
  </LexiconExtension>
</LexicalResource>
