/** The management API's frame: routes, keys and roles, bodies, problems, and the OpenAPI document made from them. */
@NullMarked
package waypost.api;

import org.jspecify.annotations.NullMarked;
