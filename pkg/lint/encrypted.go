package lint

import (
	"regexp"
	"strings"

	"kubectl-bridge/pkg/jsonvalue"
)

const (
	// sopsValuePrefix is the prefix of each value that SOPS has encrypted.
	sopsValuePrefix = "ENC[AES256_GCM,"

	encryptedMessage = "this document is encrypted, so it cannot be validated. " +
		"Decrypt it first, as in: sops decrypt FILE | kubectl bridge validate -f -"
)

// encryptedHeaderPattern matches the file headers of git-crypt, Ansible Vault, age and OpenPGP.
var encryptedHeaderPattern = regexp.MustCompile(
	`^(?:\x00GITCRYPT\x00|\$ANSIBLE_VAULT;|age-encryption\.org/|-----BEGIN (?:AGE ENCRYPTED FILE|PGP MESSAGE)-----)`)

// hasEncryptedKind reports whether SOPS has encrypted the kind field, or the whole document as one value.
func hasEncryptedKind(manifest jsonvalue.Map) bool {
	if manifest["kind"] == nil {
		return hasSOPSMetadata(manifest)
	}
	return strings.HasPrefix(jsonvalue.Get[string](manifest, "kind"), sopsValuePrefix)
}

func hasSOPSMetadata(manifest jsonvalue.Map) bool {
	return jsonvalue.Get[string](manifest, "sops", "mac") != "" ||
		jsonvalue.Get[string](manifest, "sops", "version") != ""
}

// reportEncrypted adds an error if isExplicit is true. An encrypted file that was found in a directory is skipped,
// because it is most likely a Secret.
func (d *document) reportEncrypted(rootPath jsonvalue.Path) {
	if d.isExplicit {
		d.addError(rootPath, encryptedMessage)
		return
	}
	d.skippedCount++
	d.hasSkippedEncrypted = true
}
