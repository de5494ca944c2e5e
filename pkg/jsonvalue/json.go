package jsonvalue

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"encoding/json/jsontext"
	"encoding/json/v2"
)

var encodingOptions = json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true))

// Encode returns the JSON encoding of a JSON value or a struct, with object keys sorted.
func Encode(value any) []byte {
	encoded, err := json.Marshal(value, encodingOptions)
	if err != nil {
		// Marshal fails only for a channel, a function or NaN, and no input can produce one.
		panic(fmt.Errorf("encoding %T: %w", value, err))
	}
	return encoded
}

// Decode parses the first JSON value in data. It does not detect duplicate keys, so data must be trusted.
func Decode(data []byte) (any, error) {
	return NewReader(bytes.NewBuffer(data)).DecodeValue()
}

// Reader decodes values from a JSON stream. Integers in the range of int64 lose no precision.
type Reader struct {
	*jsontext.Decoder

	// SkippedObjectKey, if set, is a key whose value is skipped without decoding when that value is an object.
	SkippedObjectKey string
}

// NewReader returns a Reader that does not check for duplicate keys, so source must be trusted.
func NewReader(source io.Reader) *Reader {
	decoder := jsontext.NewDecoder(source, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return &Reader{Decoder: decoder}
}

// DecodeValue reads the next value.
func (r *Reader) DecodeValue() (any, error) {
	switch r.PeekKind() {
	case '{':
		object := Map{}
		return object, r.ReadMembers(func(key string) (err error) {
			if key != "" && key == r.SkippedObjectKey && r.PeekKind() == '{' {
				return r.SkipValue()
			}
			object[key], err = r.DecodeValue()
			return err
		})
	case '[':
		list := []any{}
		err := r.ReadItems(func() error {
			item, err := r.DecodeValue()
			list = append(list, item)
			return err
		})
		return list, err
	case '0':
		digits, err := r.ReadValue()
		if err != nil {
			return nil, err
		}
		return parseNumber(string(digits))
	}
	token, err := r.ReadToken()
	switch {
	case err != nil:
		return nil, err
	case token.Kind() == '"':
		return token.String(), nil
	case token.Kind() == 'n':
		return nil, nil
	default:
		return token.Kind() == 't', nil
	}
}

// ReadMembers reads an object. For each key, read must consume the value.
func (r *Reader) ReadMembers(read func(key string) error) error {
	return r.readCollection('{', '}', func() error {
		key, err := r.ReadToken()
		if err != nil {
			return err
		}
		return read(key.String())
	})
}

// ReadItems reads an array. Each call of read must consume one item.
func (r *Reader) ReadItems(read func() error) error {
	return r.readCollection('[', ']', read)
}

func (r *Reader) readCollection(opening, closing jsontext.Kind, read func() error) error {
	token, err := r.ReadToken()
	if err != nil {
		return err
	}
	if token.Kind() != opening {
		return fmt.Errorf("expected %v, found %v", opening, token.Kind())
	}
	for r.PeekKind() != closing {
		if err := read(); err != nil {
			return err
		}
	}
	_, err = r.ReadToken()
	return err
}

// parseNumber returns an int64 for an integral value such as 5432.0, because the API server receives it as an integer
// after it is encoded again. It returns a float64 otherwise.
func parseNumber(digits string) (any, error) {
	if integer, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return integer, nil
	}
	float, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return nil, errors.New("a number is out of range")
	}
	if float == math.Trunc(float) && math.Abs(float) <= 1<<53 {
		return int64(float), nil
	}
	return float, nil
}
