// Package markdown turns an answer into a tree of a few harmless elements, so that no view has to read HTML.
package markdown

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Node is an element with its children or, with no Tag, a text.
type Node struct {
	Tag      string `json:"tag,omitempty"`
	Text     string `json:"text,omitempty"`
	Href     string `json:"href,omitempty"`  // of a link; http or https
	Start    int    `json:"start,omitempty"` // of a numbered list
	Children []Node `json:"children,omitempty"`
}

// Past these a text stays as it is, since some Markdown takes quadratic time, and a browser nests only so far.
const longest, deepest = 64 << 10, 32

var parser = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Linkify)).Parser()

var tags = map[ast.NodeKind]string{
	ast.KindParagraph: "p", ast.KindBlockquote: "blockquote", ast.KindListItem: "li", ast.KindThematicBreak: "hr", ast.KindCodeSpan: "code",
	extended.KindTable: "table", extended.KindTableHeader: "tr", extended.KindTableRow: "tr", extended.KindStrikethrough: "del",
}

// Parse keeps HTML as text, makes a link of a picture, and leaves only the words of a link that is not to the web.
func Parse(answer string) []Node {
	if len(answer) > longest {
		return []Node{{Tag: "p", Children: []Node{{Text: answer}}}}
	}
	return source(answer).children(parser.Parse(text.NewReader([]byte(answer))), 0)
}

type source []byte

func (s source) children(parent ast.Node, depth int) (nodes []Node) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		node, inner := s.element(child), depth
		if node.Tag != "" {
			inner++
		}
		node.Children = append(node.Children, s.children(child, inner)...)
		if node.Text == "" && (node.Tag == "" || depth >= deepest) {
			nodes = append(nodes, node.Children...)
		} else {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func (s source) element(n ast.Node) Node {
	switch n := n.(type) {
	case *ast.Text:
		return Node{Text: s.words(n)}
	case *ast.String:
		return Node{Text: string(n.Value)}
	case *ast.RawHTML:
		return Node{Text: string(n.Segments.Value(s))}
	case *ast.HTMLBlock:
		html := string(n.Lines().Value(s))
		if n.HasClosure() {
			html += string(n.ClosureLine.Value(s))
		}
		return Node{Tag: "p", Children: []Node{{Text: strings.TrimRight(html, "\n")}}}
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		return Node{Tag: "pre", Children: []Node{{Text: string(n.Lines().Value(s))}}}
	case *ast.Heading:
		return Node{Tag: fmt.Sprint("h", min(n.Level+1, 6))} // the page has its own first
	case *ast.Emphasis:
		return Node{Tag: []string{"em", "strong"}[n.Level-1]}
	case *ast.List:
		if n.IsOrdered() {
			return Node{Tag: "ol", Start: n.Start}
		}
		return Node{Tag: "ul"}
	case *ast.Link:
		return link(n.Destination)
	case *ast.Image:
		return link(n.Destination)
	case *ast.AutoLink:
		node := link(n.URL(s))
		node.Children = []Node{{Text: string(n.Label(s))}}
		return node
	case *extended.TableCell:
		if n.Parent().Kind() == extended.KindTableHeader {
			return Node{Tag: "th"}
		}
		return Node{Tag: "td"}
	}
	return Node{Tag: tags[n.Kind()]}
}

// words keeps a line's end, as a poem needs.
func (s source) words(n *ast.Text) string {
	words := n.Value(s)
	if !n.IsRaw() {
		words = unescaped(words)
	}
	if n.SoftLineBreak() || n.HardLineBreak() {
		return string(words) + "\n"
	}
	return string(words)
}

func unescaped(words []byte) []byte {
	return util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(words)))
}

func link(destination []byte) Node {
	address, err := url.Parse(string(unescaped(destination)))
	if err != nil || (address.Scheme != "http" && address.Scheme != "https") || address.Host == "" {
		return Node{}
	}
	return Node{Tag: "a", Href: address.String()}
}
