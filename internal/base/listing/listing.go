// Package listing is rows of text under headings, as the page shows them.
package listing

// Section is some rows under a heading.
type Section struct {
	Title string `json:"title"`
	Empty string `json:"empty,omitempty"` // shown if there is no row
	Rows  []Row  `json:"rows"`
}

// Row is a text, with a lesser one beside it.
type Row struct {
	Text   string `json:"text"`
	Detail string `json:"detail,omitempty"`
}
