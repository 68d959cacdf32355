cerium_layer(catalog USES sources)
