package deflate

const (
	// doubtful is the length beyond which a match always pays.
	doubtful = 24
	// greedyMargin is the bits that a greedy match must save to stay. The prices
	// flatter matches, since literals get cheaper with every one that goes.
	greedyMargin = 3
)

// weigh revises a block's sequences in place, at the prices of its own codes. A
// match grows by the odd bytes that agree on either side, and goes unless it
// saves more than margin bits, which short ones in filtered paintings seldom do.
// Start is the block's position in rows.
func weigh(b block, rows *Rows, start int, margin uint32) block {
	h := b.count()
	book := h.codebook()
	prices := newPrices(&book)
	data, end := rows.Bytes(), start+len(b.data)
	kept := b.sequences[:0]
	next, spelled := start, start // where the last match ended, before and after revision
	for i, s := range b.sequences {
		from, distance := next+s.literals(), int(s.offset())+1
		next = from + s.length()
		to, limit := next, end
		if i+1 < len(b.sequences) {
			limit = next + b.sequences[i+1].literals()
		}
		for from > max(spelled, distance) && to-from < maxLength && data[from-1] == data[from-1-distance] {
			from--
		}
		for to < limit && to-from < maxLength && data[to] == data[to-distance] {
			to++
		}
		if to-from <= doubtful {
			price := prices.lengths[s.length()/pixelSize] + prices.distances[distanceSymbol(s.offset())]
			if prices.of(data[from:to]) <= price+margin {
				continue
			}
		}
		kept = append(kept, newSequence(from-spelled, to-from, distance))
		spelled = to
	}
	return block{b.data, kept}
}
