//: is_visible_step
<<link_is_visible>> AND endNode(link).status <> 'rejected'

//: chains
// Every way from `start` up to a root. Where a synset has no hypernym of its own, the way goes on
// from its English counterpart.
MATCH own = (start)-[:<<IS_A>>*0..]->(top)
WHERE all(link IN relationships(own) WHERE <<is_visible_step>>)
  AND NOT EXISTS { (top)-[link:<<IS_A>>]->() WHERE <<is_visible_step>> }
UNWIND CASE WHEN top.lexicon = $pivot OR top.ili IS NULL THEN [nodes(own)] ELSE COLLECT {
  OPTIONAL MATCH (twin:Synset {ili: top.ili}) WHERE twin.lexicon = $pivot AND twin.status <> 'rejected'
  WITH twin ORDER BY twin.id LIMIT 1
  OPTIONAL MATCH borrowed = (twin)-[:<<IS_A>>*0..]->(root)
  WHERE all(link IN relationships(borrowed) WHERE <<is_visible_step>>)
    AND NOT EXISTS { (root)-[link:<<IS_A>>]->() WHERE <<is_visible_step>> }
  RETURN nodes(own) + coalesce(tail(nodes(borrowed)), [])
} END AS chain

//: depth
MATCH (start:Synset {id: $id})
<<chains>>
RETURN min(size(chain)) - 1, max(size(chain)) - 1

//: ways_to_root
MATCH (start:Synset {id: $id})
<<chains>>
WITH chain ORDER BY size(chain) LIMIT $limit
RETURN [synset IN chain | synset.id]

//: chains_of_pair
UNWIND [0, 1] AS side
MATCH (start:Synset {id: $ids[side]})
<<chains>>

//: lowest_common_subsumers
// Synsets with one ILI are one concept.
<<chains_of_pair>>
UNWIND range(0, size(chain) - 1) AS step
WITH side, step, chain[step] AS ancestor, size(chain) - 1 - step AS depth
WITH coalesce(ancestor.ili, ancestor.id) AS concept, max(depth) AS depth,
  min(CASE side WHEN 0 THEN step END) + min(CASE side WHEN 1 THEN step END) AS length,
  head(collect(ancestor)) AS ancestor
WHERE length IS NOT NULL
WITH depth, ancestor.id AS id ORDER BY length, id
RETURN collect(id), depth ORDER BY depth DESC LIMIT 1

//: shortest_path
// Up from both synsets to one ancestor, never down and up again. English verbs share a virtual
// root, which stands here as the step past the end of a chain.
<<chains_of_pair>>
WITH side, chain, last(chain) AS root
UNWIND range(0, size(chain) - CASE WHEN root.pos = 'v' AND root.language = 'en' THEN 0 ELSE 1 END) AS step
WITH side, chain, step ORDER BY step
WITH coalesce(chain[step].ili, chain[step].id) AS concept,
  min(CASE side WHEN 0 THEN step END) AS up, min(CASE side WHEN 1 THEN step END) AS down,
  head(collect(CASE side WHEN 0 THEN chain END)) AS left,
  head(collect(CASE side WHEN 1 THEN chain END)) AS right
WHERE up + down IS NOT NULL
WITH * ORDER BY up + down, concept IS NULL, concept LIMIT 1
RETURN [synset IN left[..up + 1] | synset.id], [synset IN right[..down + 1] | synset.id],
  concept IS NULL
