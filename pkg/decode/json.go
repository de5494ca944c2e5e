package decode

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"
	"strings"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/openapi"
)

const invalidJSONMessage = "this is not valid JSON. Check for a trailing comma, a comment or a wrong quote; " +
	"for YAML, send Content-Type: " + openapi.YAML

func decodeJSON(text []byte, limits limits) (any, error) {
	if err := checkJSON(text, limits); err != nil {
		return nil, err
	}
	reader := jsonvalue.NewReader(bytes.NewBuffer(text))
	value, err := reader.DecodeValue()
	if err != nil {
		return nil, newOffsetError(text, int(reader.InputOffset()), "this number is too large. "+quoteHint)
	}
	return value, nil
}

// checkJSON checks the syntax and the limits token by token, so that a rejected text allocates no value.
func checkJSON(text []byte, limits limits) error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	var totalSize size
	isDocumentComplete := false
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return convertJSONError(text, err)
		}
		if isDocumentComplete {
			return newOffsetError(text, int(decoder.InputOffset())-1, secondDocumentMessage)
		}
		if decoder.StackDepth() > MaxDepth {
			return newOffsetError(text, int(decoder.InputOffset())-1, tooDeepMessage)
		}
		isDocumentComplete = decoder.StackDepth() == 0
		if token.Kind() == '}' || token.Kind() == ']' {
			continue
		}
		tokenSize := size{nodes: 1, lines: strings.Count(token.String(), "\n")}
		if err := totalSize.addChild(tokenSize, limits); err != nil {
			return err
		}
	}
}

// convertJSONError converts an error of ReadToken to one that does not quote text. It returns nil for io.EOF, which is
// the only other error than a syntax error.
func convertJSONError(text []byte, err error) error {
	syntaxError, isSyntaxError := errors.AsType[*jsontext.SyntacticError](err)
	if !isSyntaxError {
		return nil
	}
	offset := int(syntaxError.ByteOffset)
	switch {
	case errors.Is(err, jsontext.ErrDuplicateName):
		return newOffsetError(text, offset, formatDuplicateKeyMessage(syntaxError.JSONPointer.LastToken()))
	case errors.Is(err, io.ErrUnexpectedEOF):
		return newOffsetError(text, offset, "the JSON ends unexpectedly. Check for a missing bracket or quote")
	}
	if pasteError := findPasteError(text); pasteError != nil {
		return pasteError
	}
	return newOffsetError(text, offset, invalidJSONMessage)
}
