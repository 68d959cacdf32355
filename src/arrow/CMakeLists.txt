# Only the header of the C data interface is used, so nothing is linked.
cerium_layer(arrow USES vector)
