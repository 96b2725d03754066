// A projection reads every synset once, and after that only those that a change has touched.

//: all_synsets
MATCH (synset:Synset) WHERE <<synset_is_visible>>

//: named_synsets
MATCH (synset:Synset) WHERE synset.id IN $ids AND <<synset_is_visible>>

//: bundles
// Many nodes come 500 to a row, because the driver's cost for each row is most of the time.
UNWIND range(0, size(nodes) - 1, 500) AS start
WITH nodes[start..start + 500] AS bundle

//: synset_bundles
<<SYNSETS>>
WITH collect(synset) AS nodes
<<bundles>>

//: taxonomy_rows
<<synset_bundles>>
RETURN [synset IN bundle | [
  synset.id, synset.name, synset.pos, synset.lexicon, synset.ili,
  [(synset)-[link:<<IS_A>>]->(parent) WHERE <<link_is_visible>> | parent.id]
]]

//: inventory_rows
<<synset_bundles>>
RETURN COLLECT {
  UNWIND bundle AS synset
  WITH synset, synset AS origin
  RETURN [<<entry_fields>>, COLLECT { <<links_of_origin>> RETURN [type, forwards, neighbour.id] }]
}
