// Single records, for edits. Rejected and disabled ones are in sight here.

//: sense_properties
sense {.*,
  word: head([(word)-[:HAS_SENSE]->(sense) | word.id]),
  synset: head([(sense)-[:IN_SYNSET]->(synset) | synset.id])
}

//: read_records
MATCH (node:<<LABEL>>) WHERE node.id IN $ids
RETURN properties(node)

//: read_senses_by_id
MATCH (sense:Sense) WHERE sense.id IN $ids
RETURN <<sense_properties>>

//: read_senses_by_key
MATCH (sense:Sense {key: $key})
RETURN <<sense_properties>>

//: senses_of_synsets
MATCH (synset:Synset)<-[:IN_SYNSET]-(sense) WHERE synset.id IN $ids
WITH sense ORDER BY sense.position, sense.id
RETURN <<sense_properties>>

//: senses_of_words
MATCH (word:Word)-[:HAS_SENSE]->(sense) WHERE word.id IN $ids
WITH sense ORDER BY sense.rank, sense.id
RETURN <<sense_properties>>

//: find_word
MATCH (word:Word {key: $key}) WHERE word.lemma = $lemma AND word.pos = $pos AND word.lexicon = $lexicon
RETURN properties(word) ORDER BY word.id

//: names_taken
MATCH (synset:Synset) WHERE synset.name STARTS WITH $prefix AND synset.lexicon = $lexicon
RETURN synset.name

//: named_nodes
CALL () {
  MATCH (node:Synset) WHERE node.id IN $ids RETURN node
  UNION ALL
  MATCH (node:Sense) WHERE node.id IN $ids RETURN node
}

//: link_fields
startNode(link).id, type(link), endNode(link).id, link.label, link.extra,
coalesce(link.lexicon, startNode(link).lexicon)

//: links_of
<<named_nodes>>
MATCH (node)-[link:!IN_SYNSET&!HAS_SENSE]-()
WITH DISTINCT link
RETURN <<link_fields>>

//: one_link
<<named_nodes>>
MATCH (node)-[link:<<TYPE>>]->(target) WHERE target.id = $target AND coalesce(link.label, '') = $label

//: read_link
<<one_link>>
RETURN <<link_fields>>

//: delete_link
<<one_link>>
DELETE link

//: links_above
MATCH (start:Synset)-[:<<TYPE>>*0..]->(lower) WHERE start.id IN $ids
WITH DISTINCT lower
MATCH (lower)-[link:<<TYPE>>]->()
RETURN <<link_fields>>

//: synsets_around
// The synsets whose words or links depend on these words and senses.
CALL () {
  MATCH (word:Word)-[:HAS_SENSE]->(sense) WHERE word.id IN $ids RETURN sense
  UNION
  MATCH (sense:Sense) WHERE sense.id IN $ids RETURN sense
}
MATCH (sense)-[:!HAS_SENSE]-(near)
RETURN DISTINCT CASE WHEN near:Synset THEN near.id ELSE head([(near)-[:IN_SYNSET]->(far) | far.id]) END

//: create_record
UNWIND $rows AS row
CREATE (node:<<LABEL>>) SET node = row

//: update_record
MATCH (node:<<LABEL>> {id: $properties.id})
SET node = $properties

//: renew_forms
MATCH (word:Word {id: $id})
CALL (word) { MATCH (word)<-[:FORM_OF]-(form:Form) DETACH DELETE form }
FOREACH (key IN $keys | CREATE (:Form {key: key})-[:FORM_OF]->(word))

//: rehome_sense
MATCH (sense:Sense {id: $id}), (word:Word {id: $word}), (synset:Synset {id: $synset})
CALL (sense) { MATCH (sense)-[old:HAS_SENSE|IN_SYNSET]-() DELETE old }
CREATE (word)-[:HAS_SENSE]->(sense)-[:IN_SYNSET]->(synset)

//: delete_record
MATCH (node:<<LABEL>> {id: $id})
DETACH DELETE node

//: stored_synsets
MATCH (synset:Synset) WHERE synset.id IN $ids
RETURN <<synset_row>>
