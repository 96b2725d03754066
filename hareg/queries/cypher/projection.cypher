// A projection reads every synset once, and after that only those that a change has touched.
// Rows come in bundles of 500, because the driver's cost for each record is most of the time.

//: all_synsets
MATCH (synset:Synset) WHERE <<synset_is_visible>>

//: named_synsets
MATCH (synset:Synset) WHERE synset.id IN $ids AND <<synset_is_visible>>

//: bundles
<<SYNSETS>>
WITH collect(synset) AS synsets
UNWIND range(0, size(synsets) - 1, 500) AS start
WITH synsets[start..start + 500] AS bundle

//: taxonomy_rows
<<bundles>>
RETURN [synset IN bundle | [
  synset.id, synset.name, synset.pos, synset.lexicon, synset.ili,
  [(synset)-[link:<<IS_A>>]->(parent) WHERE <<link_is_visible>> | parent.id]
]]

//: inventory_rows
<<bundles>>
RETURN COLLECT {
  UNWIND bundle AS synset
  WITH synset, synset AS origin
  RETURN [<<entry_fields>>, COLLECT { <<links_of_origin>> RETURN [type, forwards, neighbour.id] }]
}
