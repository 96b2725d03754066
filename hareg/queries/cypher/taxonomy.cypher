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

// Ways multiply with each level of multiple inheritance, so every query stops at $most of them
// and says, in its first column, how many it saw.

//: depth
MATCH (start:Synset {id: $id})
<<chains>>
WITH size(chain) - 1 AS depth LIMIT $most
RETURN count(*), min(depth), max(depth)

//: ways_to_root
MATCH (start:Synset {id: $id})
<<chains>>
WITH chain LIMIT $most
WITH chain ORDER BY size(chain)
RETURN count(*), [way IN collect(chain)[..$limit] | [synset IN way | synset.id]]

//: chains_of_pair
UNWIND [0, 1] AS side
MATCH (start:Synset {id: $ids[side]})
<<chains>>
WITH [side, chain] AS way LIMIT $most
WITH collect(way) AS ways

//: lowest_common_subsumers
// Synsets with one ILI are one concept.
<<chains_of_pair>>
RETURN size(ways), COLLECT {
  UNWIND ways AS way
  WITH way[0] AS side, way[1] AS chain
  UNWIND range(0, size(chain) - 1) AS step
  WITH side, step, chain[step] AS ancestor, size(chain) - 1 - step AS depth
  WITH coalesce(ancestor.ili, ancestor.id) AS concept, max(depth) AS depth,
    min(CASE side WHEN 0 THEN step END) + min(CASE side WHEN 1 THEN step END) AS length,
    head(collect(ancestor)) AS ancestor
  WHERE length IS NOT NULL
  WITH depth, ancestor.id AS id ORDER BY length, id
  WITH depth, collect(id) AS ids
  RETURN ids ORDER BY depth DESC LIMIT 1
}

//: shortest_path
// Up from both synsets to one ancestor, never down and up again. English verbs share a virtual
// root, which stands here as the step past the end of a chain.
<<chains_of_pair>>
RETURN size(ways), COLLECT {
  UNWIND ways AS way
  WITH way[0] AS side, way[1] AS chain, last(way[1]) AS root
  UNWIND range(0, size(chain) - CASE WHEN root.pos = 'v' AND root.language = 'en' THEN 0 ELSE 1 END) AS step
  WITH coalesce(chain[step].ili, chain[step].id) AS concept,
    min(CASE side WHEN 0 THEN [step, chain] END) AS up,
    min(CASE side WHEN 1 THEN [step, chain] END) AS down
  WHERE up IS NOT NULL AND down IS NOT NULL
  WITH * ORDER BY up[0] + down[0], concept IS NULL, concept LIMIT 1
  RETURN [
    [synset IN up[1][..up[0] + 1] | synset.id], [synset IN down[1][..down[0] + 1] | synset.id],
    concept IS NULL
  ]
}
