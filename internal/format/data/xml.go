package data

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

const maxXMLDepth = 1000

// ParseXML reads a document and returns its root element. An element's items are its attributes and then its elements,
// each under its name in lower case and without a prefix.
func ParseXML(content string) (*Node, *Error) {
	decoder := xml.NewDecoder(strings.NewReader(content))
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open := []*Node{{}}
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, &Error{syntax.Line, "not valid XML: " + syntax.Msg}
		}
		switch {
		case errors.Is(err, io.EOF) && len(open[0].children) == 1:
			return open[0].children[0], nil
		case errors.Is(err, io.EOF):
			return nil, &Error{1, "not valid XML: it needs one root element"}
		case err != nil:
			return nil, &Error{line, "not valid XML: " + err.Error()}
		case len(open) > maxXMLDepth:
			return nil, &Error{line, "elements are nested over 1,000 deep"}
		}
		switch parent := open[len(open)-1]; t := token.(type) {
		case xml.StartElement:
			element := parent.add(strings.ToLower(t.Name.Local), line)
			for _, attribute := range t.Attr {
				value := element.add(strings.ToLower(attribute.Name.Local), line)
				value.Kind, value.Text = String, attribute.Value
			}
			open = append(open, element)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.Text += strings.TrimSpace(string(t))
		}
	}
}
