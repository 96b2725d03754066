//: last_change
MATCH (change:HaregChange) WHERE change.id > 0
RETURN change.id ORDER BY change.id DESC LIMIT 1

//: change_by_key
MATCH (change:HaregChange {key: $key})
RETURN properties(change)

//: changes
MATCH (change:HaregChange) WHERE 0 < change.id < $before
  AND ($synset IS NULL OR $synset IN change.synsets)
  AND ($lexicon IS NULL OR $lexicon IN change.lexicons)
RETURN properties(change) ORDER BY change.id DESC LIMIT $limit

//: later_changes
MATCH (change:HaregChange) WHERE change.revision > $revision
  AND any(subject IN change.subjects WHERE subject IN $subjects)
RETURN properties(change) ORDER BY change.revision LIMIT 5

//: mark_undone
MATCH (change:HaregChange {id: $id})
SET change.undone_by = $by
RETURN change.undoes

//: all_records
MATCH (node:<<LABEL>>)
RETURN properties(node) ORDER BY node.id

//: count_records
RETURN COUNT { (:<<LABEL>>) }

//: delete_all_records
MATCH (node:<<LABEL>>)
DELETE node

//: comments
MATCH (comment:HaregComment) WHERE comment.synset IN $ids
RETURN properties(comment) ORDER BY comment.time, comment.id

//: enqueue
UNWIND $rows AS row
WITH row WHERE NOT EXISTS { (:HaregReview {id: row.id}) }
CREATE (item:HaregReview) SET item = row
RETURN count(item)

//: review_items
MATCH (item:HaregReview) WHERE item.status = $status AND ($lang IS NULL OR item.lang = $lang)
RETURN properties(item) ORDER BY item.time, item.id SKIP $offset LIMIT $limit

//: labelled_with
MATCH (item:HaregReview {sense: $sense})
RETURN properties(item)

//: curators
MATCH (curator:HaregCurator)
RETURN curator.id, curator.hash, curator.created ORDER BY curator.id

//: drafts
// A proposal is a draft that a dictionary import has suggested English synsets for.
<<owned>>
WITH node, coalesce(node.extra CONTAINS '"proposals"', false)
  OR EXISTS { (node)<-[:IN_SYNSET]-(sense) WHERE sense.confidence IS NOT NULL } AS proposed
WHERE proposed = $proposals AND (node.status = 'draft' OR node.status = 'reviewed'
  AND EXISTS { (node)<-[:IN_SYNSET]-({status: 'draft'}) })
WITH node.id AS id ORDER BY id
WITH collect(id) AS ids
RETURN size(ids), ids[$offset..$offset + $limit]

//: listed_synsets
<<owned>>
WITH node WHERE $status IS NULL OR node.status = $status
WITH node.id AS id ORDER BY node.name, id
WITH collect(id) AS ids
RETURN size(ids), ids[$offset..$offset + $limit]

//: synset_counts
<<owned>>
RETURN node.pos, node.status, count(*), count(node.ili), sum(size(coalesce(node.examples, [])))

//: link_counts
<<owned>>
MATCH (node)-[link:!IN_SYNSET]->()
RETURN type(link), count(*)

//: core_concepts
// The English concepts that WordNet's tagged texts use most.
MATCH (sense:Sense)-[:IN_SYNSET]->(synset) WHERE sense.count > 0 AND sense.lexicon = $pivot
WITH synset, sum(sense.count) AS uses WHERE synset.ili IS NOT NULL
RETURN synset.ili ORDER BY uses DESC, synset.id LIMIT $limit

//: worded_concepts
<<owned>>
WITH node WHERE node.status <> 'rejected'
  AND EXISTS { (node)<-[:IN_SYNSET]-(sense) WHERE sense.status <> 'rejected' }
RETURN collect(node.ili)

//: is_of_lexicon
// By its id, since the synset may have gone. But `my-2-cow` may be of `my` or of `my-2`.
id STARTS WITH $lexicon + '-' AND (
  EXISTS { (:Synset {id: id, lexicon: $lexicon}) }
  OR NOT EXISTS {
    (:Hareg {name: 'state'})-[:HOLDS]->(other)
    WHERE other.id <> $lexicon AND id STARTS WITH other.id + '-'
  }
)

//: notes_on_lexicon
MATCH (note:HaregComment|HaregReview)
WITH note, coalesce(note.synset, note.sense) AS id WHERE <<is_of_lexicon>>

//: count_notes
<<notes_on_lexicon>>
RETURN count(note)

//: forget_notes
<<notes_on_lexicon>>
DELETE note

//: detach_history
MATCH (change:HaregChange) WHERE any(id IN change.synsets WHERE <<is_of_lexicon>>)
SET change.synsets = [id IN change.synsets WHERE NOT (<<is_of_lexicon>>)]
