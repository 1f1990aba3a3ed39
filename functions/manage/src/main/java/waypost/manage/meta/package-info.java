/** The API's health check and its OpenAPI document. */
@NullMarked
package waypost.manage.meta;

import org.jspecify.annotations.NullMarked;
