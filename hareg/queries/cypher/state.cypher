//: fingerprint
// Each count comes from the count store, so this costs the same at any size.
[
  COUNT { (:Synset) }, COUNT { (:Sense) }, COUNT { (:Word) },
  COUNT { (:Synset)-[]->() }, COUNT { (:Sense)-[]->() }, COUNT { (:Word)-[]->() },
  COUNT { ()-[:HYPERNYM]->() }, COUNT { ()-[:TROPONYM_OF]->() }
]

//: state
MATCH (hareg:Hareg {name: 'state'})
RETURN properties(hareg), <<fingerprint>>,
  [(hareg)-[:HOLDS]->(lexicon) | properties(lexicon)]

//: constrain_state
CREATE CONSTRAINT hareg_name IF NOT EXISTS FOR (hareg:Hareg) REQUIRE hareg.name IS UNIQUE

//: create_state
MERGE (:Hareg {name: 'loader'})
MERGE (:Hareg {name: 'batch'})
MERGE (hareg:Hareg {name: 'state'})
ON CREATE SET hareg.schema = $schema, hareg.database = randomUUID(), hareg.revision = 0,
  hareg.token = '', hareg.provided = [], hareg.fingerprint = []

//: lock
// Writing to a node locks it until the transaction ends.
MATCH (hareg:Hareg {name: $name})
SET hareg.lock = true
REMOVE hareg.lock

//: raise_revision
MATCH (hareg:Hareg {name: 'state'})
SET hareg.revision = $number, hareg.token = $token, hareg.fingerprint = <<fingerprint>>
CREATE (:HaregRevision {number: $number, token: $token, synsets: $synsets})
WITH hareg
MATCH (old:HaregRevision {number: $number - $kept})
DELETE old

//: revisions
MATCH (revision:HaregRevision) WHERE $first <= revision.number <= $last
RETURN revision.token, revision.synsets ORDER BY revision.number

//: create_index
CREATE INDEX hareg_<<NAME>> IF NOT EXISTS FOR (node:<<LABEL>>) ON (node.<<PROPERTY>>)

//: create_gloss_index
CREATE FULLTEXT INDEX hareg_gloss IF NOT EXISTS
FOR (synset:Synset) ON EACH [synset.gloss, synset.folded_gloss]

//: await_index
CALL db.awaitIndex($name, 3600)

//: indexes
SHOW INDEXES YIELD name, state WHERE name STARTS WITH 'hareg_' RETURN name, state

//: mark_restored
MATCH (hareg:Hareg {name: 'state'})
SET hareg.restored = $number
