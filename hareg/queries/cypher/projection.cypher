// A projection reads every synset once, and after that only those that a change has touched.

//: all_synsets
MATCH (synset:Synset) WHERE <<synset_is_visible>>

//: named_synsets
MATCH (synset:Synset) WHERE synset.id IN $ids AND <<synset_is_visible>>

//: taxonomy_rows
<<SYNSETS>>
RETURN synset.id, synset.name, synset.pos, synset.lexicon, synset.ili,
  [(synset)-[link:<<IS_A>>]->(parent) WHERE <<link_is_visible>> | parent.id]

//: inventory_rows
<<SYNSETS>>
WITH synset, synset AS origin
RETURN [<<entry_fields>>, COLLECT { <<links_of_origin>> RETURN [type, forwards, neighbour.id] }]
