package apply

// Valid specs of the add-ons, without their links.
const (
	siphonFields = `source: {host: db, passwordSecretRef: {name: a, key: b}}, queue: {url: "nats://nats"},
		sink: {host: ch, database: d, username: u, passwordSecretRef: {name: a, key: b}}`
	orbitFields = `datalake: {username: u, passwordSecretRef: {name: a, key: b}}, jwtSecretRef: {name: a, key: b},
		graph: {host: ch, database: d, username: u, passwordSecretRef: {name: a, key: b}}`
)
