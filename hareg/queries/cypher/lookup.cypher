// $lexicons are the enabled lexicons. Nothing outside them, and nothing rejected, is visible.

//: synset_is_visible
synset.status <> 'rejected' AND synset.lexicon IN $lexicons

//: sense_is_visible
sense.status <> 'rejected' AND sense.lexicon IN $lexicons

//: link_is_visible
(link.lexicon IS NULL OR link.lexicon IN $lexicons)

//: synset_row
[
  synset.id, synset.name, synset.pos, synset.gloss,
  // Not `sense` and `word`: where a query has bound those, they would narrow the pattern.
  [(synset)<-[:IN_SYNSET]-(member)<-[:HAS_SENSE]-(spelling)
    WHERE member.status <> 'rejected' AND member.lexicon IN $lexicons
    | [member.position, spelling.lemma]],
  synset.examples, synset.ili, synset.language, synset.lexicon, synset.status
]

//: entry_fields
synset.id, synset.name, synset.pos, synset.lexicon, synset.language, synset.status, synset.ili,
synset.lexfile, synset.gloss, coalesce(synset.examples, []),
[(synset)<-[:IN_SYNSET]-(sense)<-[:HAS_SENSE]-(word) WHERE <<sense_is_visible>> | [
  sense.position, sense.id, coalesce(sense.key, sense.id), word.lemma, sense.rank, sense.count,
  sense.status, [word.key] + coalesce(word.form_keys, []), coalesce(sense.frames, [])
]]

//: entries_under_keys
CALL () {
  MATCH (word:Word) WHERE word.key IN $keys RETURN word
  UNION ALL
  MATCH (form:Form)-[:FORM_OF]->(word) WHERE form.key IN $keys RETURN word
}
MATCH (word)-[:HAS_SENSE]->(sense)-[:IN_SYNSET]->(synset)
WHERE (sense.lexicon IN $chosen OR synset.lexicon IN $chosen) AND <<synset_is_visible>>
WITH DISTINCT synset
RETURN [<<entry_fields>>, []]

//: keys_under_latin
MATCH (word:Word) WHERE word.latin IN $latin AND word.lexicon IN $chosen
RETURN DISTINCT word.latin, word.key

//: synsets_by_property
UNWIND $values AS value
MATCH (synset:Synset {<<PROPERTY>>: value}) WHERE <<synset_is_visible>>
RETURN value, <<synset_row>>

//: synsets_by_sense
UNWIND $values AS value
MATCH (sense:Sense {<<PROPERTY>>: value})-[:IN_SYNSET]->(synset) WHERE <<synset_is_visible>>
RETURN DISTINCT value, <<synset_row>>

//: synsets_by_rank
// `domestic_dog.n.01` names a synset through a word other than its first.
UNWIND $values AS value
MATCH (word:Word {key: value[1]})-[:HAS_SENSE]->(sense {rank: value[3]})-[:IN_SYNSET]->(synset)
WHERE word.pos = value[2] AND toLower(word.lemma) = value[4] AND <<synset_is_visible>>
RETURN DISTINCT value[0], <<synset_row>>

//: names_near
MATCH (synset:Synset) WHERE synset.name STARTS WITH $prefix AND <<synset_is_visible>>
RETURN synset.name ORDER BY synset.name LIMIT 2000

//: words_by_prefix
MATCH (word:Word) WHERE word.<<PROPERTY>> STARTS WITH $prefix AND word.lexicon IN $chosen
WITH word ORDER BY word.<<PROPERTY>>
CALL (word) {
  MATCH (word)-[:HAS_SENSE]->(sense)-[:IN_SYNSET]->(synset)
  WHERE <<sense_is_visible>> AND <<synset_is_visible>>
  RETURN synset ORDER BY sense.rank LIMIT 1
}
WITH word.lemma AS lemma, synset LIMIT $limit
RETURN lemma, <<synset_row>>

//: synsets_by_gloss
CALL db.index.fulltext.queryNodes('hareg_gloss', $query) YIELD node AS synset
WHERE synset.lexicon IN $chosen AND <<synset_is_visible>>
WITH synset LIMIT $limit
RETURN <<synset_row>>

//: links_of_origin
// The links of the synset `origin` and of its senses, each with the synset at its far end.
UNWIND [origin] + [(origin)<-[:IN_SYNSET]-(sense) WHERE <<sense_is_visible>> | sense] AS own
MATCH (own)<<LINK>>(far)
WHERE <<link_is_visible>> AND (far:Synset OR far.status <> 'rejected' AND far.lexicon IN $lexicons)
WITH origin, type(link) AS type, startNode(link) = own AS forwards,
  CASE WHEN far:Synset THEN far ELSE head([(far)-[:IN_SYNSET]->(home) | home]) END AS neighbour

//: neighbours
MATCH (origin:Synset) WHERE origin.id IN $ids
<<links_of_origin>>
WITH DISTINCT origin, type, forwards, neighbour AS synset WHERE <<synset_is_visible>>
RETURN origin.id, type, forwards, <<synset_row>> ORDER BY synset.name
