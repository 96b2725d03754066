//: owned
// An id starts with its lexicon's, so the index on ids finds a lexicon's nodes.
MATCH (node:<<LABEL>>) WHERE node.id STARTS WITH $lexicon + '-' AND node.lexicon = $lexicon

//: create_lexicon
MATCH (hareg:Hareg {name: 'state'})
CREATE (hareg)-[:HOLDS]->(lexicon:Lexicon)
SET lexicon = $properties

//: update_lexicon
MATCH (:Hareg {name: 'state'})-[:HOLDS]->(lexicon:Lexicon {id: $lexicon})
SET lexicon += $properties

//: delete_lexicon
MATCH (:Hareg {name: 'state'})-[:HOLDS]->(lexicon:Lexicon {id: $lexicon})
DETACH DELETE lexicon

//: mark_provided
MATCH (hareg:Hareg {name: 'state'})
SET hareg.provided = hareg.provided + [id IN $lexicons WHERE NOT id IN hareg.provided]

//: count_owned
<<owned>>
RETURN count(node)

//: some_owned_ids
<<owned>>
RETURN node.id LIMIT $limit

//: delete_some_owned
<<owned>>
WITH node LIMIT $limit
CALL (node) { MATCH (node)<-[:FORM_OF]-(form:Form) DETACH DELETE form }
DETACH DELETE node
RETURN count(*)

//: promote_some_owned
<<owned>>
WITH node LIMIT $limit
SET node.id = substring(node.id, 1), node.lexicon = substring(node.lexicon, 1)
RETURN count(*)

//: marked_links
// A link that is not wholly inside one lexicon says whose it is.
MATCH (source:Synset|Sense)-[link {lexicon: $lexicon}]->(target)

//: delete_marked_links
<<marked_links>>
DELETE link

//: promote_marked_links
<<marked_links>>
SET link.lexicon = substring(link.lexicon, 1)

//: read_marked_links
<<marked_links>>
RETURN source.id, type(link), target.id, link.label, link.extra

//: owned_bundles
<<owned>>
WITH collect(node) AS nodes
<<bundles>>

//: read_nodes
<<owned_bundles>>
RETURN [node IN bundle | properties(node)]

//: read_senses
<<owned_bundles>>
RETURN COLLECT {
  UNWIND bundle AS node
  MATCH (word)-[:HAS_SENSE]->(node)-[:IN_SYNSET]->(synset)
  RETURN node {.*, word: word.id, synset: synset.id}
}

//: read_links
<<owned_bundles>>
RETURN COLLECT {
  UNWIND bundle AS node
  MATCH (node)-[link]->(target) WHERE link.lexicon IS NULL AND type(link) IN $types
  RETURN [node.id, type(link), target.id, link.label, link.extra]
}

//: locate
UNWIND $ids AS id
MATCH (node:<<LABEL>> {id: id})
RETURN id, elementId(node),
  coalesce(node.pos, head([(node)-[:IN_SYNSET]->(synset) | synset.pos])), node.lexicon

//: create_synsets
UNWIND $rows AS row
CREATE (synset:Synset) SET synset = row
RETURN collect(elementId(synset))

//: create_words
UNWIND $rows AS row
CREATE (word:Word) SET word = row[0]
FOREACH (key IN row[1] | CREATE (:Form {key: key})-[:FORM_OF]->(word))
RETURN collect(elementId(word))

//: create_senses
UNWIND $rows AS row
MATCH (word) WHERE elementId(word) = row[1]
MATCH (synset) WHERE elementId(synset) = row[2]
CREATE (word)-[:HAS_SENSE]->(sense:Sense)-[:IN_SYNSET]->(synset) SET sense = row[0]
RETURN collect(elementId(sense))

//: create_links
UNWIND $rows AS row
MATCH (source) WHERE elementId(source) = row[1]
MATCH (target) WHERE elementId(target) = row[2]
CREATE (source)-[link:<<TYPE>>]->(target) SET link = row[0]

//: store_frequencies
MERGE (counts:Hareg {name: 'frequencies-' + $corpus})
SET counts.ilis = $ilis, counts.shares = $shares

//: frequencies
MATCH (counts:Hareg {name: 'frequencies-' + $corpus})
RETURN counts.ilis, counts.shares

//: parts_of_concepts
MATCH (synset:Synset) WHERE synset.ili IN $ilis AND synset.lexicon = $lexicon
RETURN collect([synset.ili, synset.pos])
